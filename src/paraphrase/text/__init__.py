"""Preprocessing per language, and augmentation."""
