"""How TF-KLD's material holds a pair: a column per sentence, with its terms joined."""

SIDES = ("_tfkld_a", "_tfkld_b")
SEPARATOR = "\t"
