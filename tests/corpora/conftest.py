import pytest

PLACES = ["Alder", "Birch", "Cedar", "Damson", "Elm", "Fir", "Gorse", "Hazel", "Ivy", "Juniper"]


def story(place):
    """A model-written article at three levels, the hardest first."""
    same = "Nobody was hurt in the flood."
    return [
        f"SAN JOSE, Calif. — The {place} River burst its banks on Monday, and farmers moved their sheep to the hills.\n"
        f'\n## A Long Night\n\n<img src="river.png" alt="The river.">\n\n{same} '
        f"Dr. Okoye said that the {place} bridge would remain closed until the end of the winter.\n",
        f"SAN JOSE, Calif. — The {place} River flooded on Monday, and farmers moved their sheep to the hills.\n\n"
        f"![The river.](river.png)\n\n{same} Dr. Okoye said that the {place} bridge would stay closed until spring.\n",
        f"SAN JOSE, Calif. — The {place} River flooded on Monday. Farmers moved their sheep to the hills.\n\n"
        f"## A Long Night\n\n{same} Dr. Okoye said that the {place} bridge would stay shut until spring.\n",
    ]


@pytest.fixture
def write(tmp_path):
    """Write {relative path: text or bytes} under a corpus folder, and give the folder."""

    def run(files):
        for name, content in files.items():
            path = tmp_path / "corpus" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / "corpus"

    return run


@pytest.fixture
def newsela(write):
    """Ten English articles and a Spanish one, in the layout of Newsela's release."""
    rows, files = ["slug,language,title,grade_level,version,filename"], {}
    articles = [(place.lower(), "en", story(place)) for place in PLACES]
    articles.append(("rio", "es", ["El río se desbordó el lunes por la noche.", "El río se desbordó el lunes."]))
    for slug, language, texts in articles:
        for version, text in enumerate(texts):
            name = f"{slug}.{language}.{version}.txt"
            rows.append(f'{slug},{language},"Flood, again",{12 - 4 * version}.0,{version},{name}')
            files[f"articles/{name}"] = text
    return write({"articles_metadata.csv": "\n".join(rows), **files})


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "cache")
