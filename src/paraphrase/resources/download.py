"""Downloads that show progress, retry, and land by rename."""

import logging
from pathlib import Path

from paraphrase.errors import UserError
from paraphrase.progress import progress

RETRIES = 2


def download(url: str, target: Path, sha256: str | None) -> Path:
    """Fetch `url` as `target`, unless it is there already with that checksum."""
    import pooch

    pooch.get_logger().setLevel(logging.WARNING)
    source = pooch.create(
        path=target.parent,
        base_url="",
        registry={target.name: sha256},
        urls={target.name: url},
        retry_if_failed=RETRIES,
    )
    with progress(None, f"Downloading {target.name}", unit="B", total=1) as bar:
        bar.unit_scale = True
        try:
            source.fetch(target.name, downloader=pooch.HTTPDownloader(progressbar=bar, timeout=60))
        except OSError as error:  # Every error of `requests` is one.
            raise UserError(
                f"Could not download {url} to {target} ({type(error).__name__}: {error}). "
                "Check the connection and run again."
            ) from error
        except ValueError as error:
            raise UserError(
                f"The file at {url} does not have the expected checksum {sha256}, so it was "
                "discarded. Check that no proxy alters it, and run again."
            ) from error
    return target
