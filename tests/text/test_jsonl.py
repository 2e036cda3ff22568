import json

import pytest

from hf_s4 import InputError
from hf_s4.text.jsonl import iter_records

RECORDS = [{"a": "x\u2028" + "[" * 200}, {"a": [1, {"b": "😀"}]}]


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "a.jsonl").write_text(text, encoding="utf-8")
        return list(iter_records(tmp_path / "a.jsonl"))

    return read


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("\n\n".join(json.dumps(record, ensure_ascii=False) for record in RECORDS), [1, 3]),
        ("\n".join(json.dumps(record, indent=1) for record in RECORDS), [1, 4]),
        (json.dumps(RECORDS), [1, 1]),
        (json.dumps(RECORDS, indent=1), [2, 5]),
    ],
)
def test_forms(read, text, lines):
    assert read(text) == list(zip(lines, RECORDS, strict=True))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"a": "cut', "not valid JSON"),
        ("3", "expected a JSON object"),
        ('{"a":' + "[" * 100_000, "JSON nested deeper"),
        ('{"a": "\\ud83d"}', "a .u escape"),
        ('{"a": ' + "9" * 5000 + "}", "a number with too many digits"),
    ],
    ids=range(5),
)
def test_faults_name_the_line(read, line, cause):
    with pytest.raises(InputError, match=f"line 2: {cause}"):
        read("{}\n" + line)
