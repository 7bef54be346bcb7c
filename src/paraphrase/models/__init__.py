"""Pretrained models: parser, word vectors, WordNet, encoders."""
