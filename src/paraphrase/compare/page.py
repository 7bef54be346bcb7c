"""The two documents side by side, with their matches linked."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from paraphrase.compare.matching import Match


def render(
    names: tuple[str, str], source: list[str], suspect: list[str], matches: list[Match], model: str
) -> str:
    environment = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True)
    numbered = list(enumerate(matches, 1))
    documents = [
        (role, name, sentences, {getattr(match, role): n for n, match in reversed(numbered)})
        for role, name, sentences in zip(
            ("source", "suspect"), names, (source, suspect), strict=True
        )
    ]
    return environment.get_template("page.html").render(
        names=names,
        source=source,
        suspect=suspect,
        matches=numbered,
        documents=documents,
        model=model,
    )
