"""The corpora that have a name: their files, sources, checksums and terms."""

from typing import NamedTuple


class Known(NamedTuple):
    title: str
    folder: str
    files: dict[str, str]
    """Those of the training pairs and then as many of the test pairs, each with the SHA-256 that
    a download must have."""

    checksum: str  # Of the pairs, whatever their layout: see `identity.checksum`.
    url: str = ""  # Of the folder that it is downloaded from, if it may be.
    terms: str = ""
    common_names: bool = False  # Then a file outside `folder` is likely some other corpus's.
    as_published: bool = True  # Else training pairs that are test pairs too are left out.
    sheet: str | None = None
    test_id: str | None = None


_GITHUB = "https://raw.githubusercontent.com"
_AHMAD = f"{_GITHUB}/wasiahmad/paraphrase_identification/88b208d0d094ab945d2401d9393531be1fec0076"
_DPIL = "By Anand Kumar, Singh, Kavirajan and Soman, who hand it out on request, with no licence."

KNOWN = {
    "msrp": Known(
        "Microsoft Research Paraphrase Corpus",
        "msrp",
        {
            "msr_paraphrase_train.txt": (
                "61a88818ec384d8465297dda1883b469f1b22d442ab90183d13e06233b180591"
            ),
            "msr_paraphrase_test.txt": (
                "0360d0d3427a0ae14882e2b3a799df0fab6cb5203d5e8ee481949283da62acb6"
            ),
        },
        "4575700ffa659cba2b8b3b6be011be301f656d9b40d0c8228ca09ea6c516d970",
        f"{_AHMAD}/dataset/msr-paraphrase-corpus",
        "By Dolan, Quirk and Brockett (2004), for non-commercial use only.",
    ),
    "paws": Known(
        "PAWS-Wiki",
        "paws",
        {
            "dev.tsv": "ea2ac6cfbd1eec4788504576a710856d713e9fa244f108f49755453a40acebdb",
            "test.tsv": "da26f2c41c2bca65438360c4f4ad4b752bdf298faee41d746df6ed5a277f5eb8",
        },
        "ed86dbee651bb5ca559186810c78683449fb1b4d36c73bb97573b73d794e613b",
        f"{_GITHUB}/mizt07/paraphrase-generation/cafd8a31128a70bfcafff4cec6135ab5d4517c30/data/paws",
        "By Zhang, Baldridge and He (2019) at Google, and free to use.",
        common_names=True,
        as_published=False,
    ),
    "parade": Known(
        "PARADE",
        "parade",
        {
            "PARADE_train.txt": "c763561a7e6e2ec2b127b023ff9e4e0134dcdd3320f77da14dad426308cc5ddb",
            "PARADE_test.txt": "d443bfb378dc4ac81d1333657a49ce1d4256e8f477b662ff55323b45b6f73250",
        },
        "75cdb0b26339876b64608ebdb7e99799ee15d224e766d71e571cb6987bdc2918",
        f"{_GITHUB}/heyunh2015/PARADE_dataset/ee0daf026a79f3285c27be8f933393fdadbf3533",
        "By He et al. (2020), who state no licence.",
        as_published=False,
    ),
    "pan": Known(
        "PAN sentence pairs",
        "pan-pairs",
        {
            "pan-train_s1.txt": "54ef460faf131d6103f643f72685c73b7224166262fe49878a3e05eac320c56a",
            "pan-train_s2.txt": "d9dd71013c93b939335103244444dde92efa954a8ed586b89c70e17513ef6c78",
            "pan-train.labels": "eefa9cd554bc9ea6d14d0fffb8eb73d65cc0577bfba9d56a37646b53ecd628c1",
            "pan-test_s1.txt": "b262df54f83bc98eafe4e514b0991ff77a290cfce5c9c63d605d41a60c87ed54",
            "pan-test_s2.txt": "0c43bced79b1939ba19aacc46231fcca930d1c506817f97499b42df1d35772d9",
            "pan-test.labels": "43afa78b96727e1a02e0c1350e11468d63c11d8aaae46c4f294bc13c64661c0e",
        },
        "4310c62a15d76ff602adc364135da40d805cf90e356f2048022b756e677cc466",
        f"{_AHMAD}/dataset/mt-metrics-paraphrase-corpus",
        "By Madnani, Tetreault and Chodorow (2012), who state no licence.",
        as_published=False,
    ),
    # The workbook, the only source of DPIL's test labels, has no ids. The unlabelled test XML
    # numbers the same pairs in the same order, so `test_id` gives its ids without reading it.
    "dpil-task1": Known(
        "DPIL Hindi, Task 1",
        "dpil",
        dict.fromkeys(["dpil-Hindi-train-Task1.xml", "TestHindi.xls"], ""),
        "070d7b41f8e54a7305172acbf8e477bc17300da38ac1e2465f6f02f05a6fc2d7",
        terms=_DPIL,
        sheet="Task1",
        test_id="T1.TEST_HIN{:04}",
    ),
    "dpil-task2": Known(
        "DPIL Hindi, Task 2",
        "dpil",
        dict.fromkeys(["dpil-Hindi-train-Task2.xml", "TestHindi.xls"], ""),
        "b6597b01fb390e7b947afff3f4921f86163809b9f96231bb48b078dd075f75b3",
        terms=_DPIL,
        sheet="Task2",
        test_id="T2.TEST_HIN{:04}",
    ),
    "sample": Known(
        "English sample (model-written and model-labelled)",
        "samples",
        dict.fromkeys(["english-train.tsv", "english-test.tsv"], ""),
        "b1fe823ed1789739c51f095154fee7aad9b411bfb4a099199066aedbab1a4a1d",
    ),
    "sample-hindi": Known(
        "Hindi sample (model-written and model-labelled)",
        "samples",
        dict.fromkeys(["hindi-train.tsv", "hindi-test.tsv"], ""),
        "b717b0841af9cd99e7a56ee9bbdddb2eb157899385e6d67fff4d3d8f828d13d8",
    ),
}

# GLUE and SentEval serve files of MSRP's names with spaces around punctuation.
GLUE_SHA256 = (
    "60a9b09084528f0673eedee2b69cb941920f0b8cd0eeccefc464a98768457f89",
    "a04e271090879aaba6423d65b94950c089298587d9c084bf9cd7439bd785f784",
)
GLUE_TITLE = "Microsoft Research Paraphrase Corpus, GLUE's tokenised variant"


def as_published(name: str) -> bool:
    """Whether its training pairs are kept whole, so that scores can stand beside published ones."""
    corpus = KNOWN.get(name.removesuffix("-glue"))
    return bool(corpus and corpus.as_published)


def terms(name: str) -> str:
    """Whose the corpus is, and what it may be used for. Empty for a user's own."""
    corpus = KNOWN.get(name.removesuffix("-glue"))
    return corpus.terms if corpus else ""
