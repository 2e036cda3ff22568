import json
import string

import msgpack
import numpy as np
import pytest
from safetensors.numpy import save_file

from hf_s4.errors import InputError
from hf_s4.vectors import VectorTable, bundle, load_vectors, save_vectors, stored
from hf_s4.vectors.spacy_folder import string_key

MATRIX = np.array([[1, 0, -2], [0.5, 4, 0]], dtype=np.float32)


def test_find_prefers_the_word_as_written():
    table = VectorTable.from_vectors(["Bush", "bush"], MATRIX)
    assert [table.find(word) for word in ("Bush", "BUSH", "shrub")] == [0, 1, None]
    assert table.vectors([]).shape == (0, 3)


@pytest.mark.parametrize("dtype", [np.int8, np.float16])
def test_save_then_load(tmp_path, dtype):
    table = VectorTable.from_vectors(["a\nb", "é"], MATRIX, dtype)
    save_vectors(table, tmp_path / "table")
    again = load_vectors(tmp_path / "table")
    assert (again.words, again.fingerprint, again.codes.dtype) == (table.words, table.fingerprint, dtype)
    np.testing.assert_allclose(again.vectors([0, 1]), MATRIX, atol=4 / 254)


def test_the_fingerprint_follows_words_and_vectors():
    tables = [(["a", "b"], MATRIX), (["b", "a"], MATRIX), (["a", "b"], 2 * MATRIX), (["a", "b"], -MATRIX)]
    assert len({VectorTable.from_vectors(*table).fingerprint for table in tables}) == 4


def test_unusable_saved_tables(tmp_path, monkeypatch):
    path, table = tmp_path / "table.safetensors", VectorTable.from_vectors(["a", "b"], MATRIX)
    save_vectors(table, path)
    good = path.read_bytes()
    for content, message in [(good[:-5], "cut short"), (good.replace(b'["a"', b'["c"'), "fingerprint")]:
        path.write_bytes(content)
        with pytest.raises(InputError, match=message):
            load_vectors(path)
    save_file({"weight": MATRIX}, path)
    with pytest.raises(InputError, match="not a table of word vectors"):
        load_vectors(path)
    with monkeypatch.context() as patch:
        patch.setattr(stored, "FORMAT_VERSION", 99)
        save_vectors(table, path)
    with pytest.raises(InputError, match="format version 99"):
        load_vectors(path)


def test_string_keys_equal_spacys():
    assert string_key("coffee") == 3197928453018144401
    assert string_key("internationalisation") == 8729853314229540275


def test_a_spacy_folder(tmp_path):
    vocab = tmp_path / "model-1.0" / "vocab"
    vocab.mkdir(parents=True)
    with pytest.raises(InputError, match="no spaCy model"):
        load_vectors(tmp_path)
    (vocab / "strings.json").write_text(json.dumps(["Otter", "otter", "unused"]))
    (vocab / "key2row").write_bytes(msgpack.packb({string_key("otter"): 1, string_key("Otter"): 1, 432: 0}))
    with pytest.raises(InputError, match="damaged or incomplete"):
        load_vectors(tmp_path)
    with (vocab / "vectors").open("wb") as file:
        np.save(file, MATRIX)
    for folder in (tmp_path, vocab.parent, vocab):
        table = load_vectors(folder)
        assert table.words == ["otter", "Otter", "number"]
        assert table.vectors([0, 1, 2]).tolist() == MATRIX[[1, 1, 0]].tolist()
    (vocab / "key2row").write_bytes(msgpack.packb({}))
    with pytest.raises(InputError, match="no word vectors"):
        load_vectors(tmp_path)


def test_the_bundled_table():
    table = load_vectors()
    assert table is load_vectors()
    # The shipped checkpoint and quality estimator were trained on exactly this table.
    assert table.fingerprint == "02d72592015f9f2b"
    assert {*string.punctuation, "'s", "don't", "u.s.", "e.g.", "mr.", "45", "1999", "well-known"} <= set(table.index)
    assert all(word == word.lower() for word in table.words)
    assert table.index["the"] < table.index["buy"] < table.index["purchase"] < table.index["procure"]
    purchase, buy, otter = table.vectors([table.index[word] for word in ("purchase", "buy", "otter")])
    assert purchase @ buy > 3 * abs(purchase @ otter)


def test_building_a_bundle_orders_words_and_joins_contractions():
    rows = {"Will": 0, "n't": 1, "rare": 0}
    table = bundle.build(rows, MATRIX, {"won't": 0.1, "will": 0.3, "absent": 0.2, "rare": 0.01}, {}, size=3)
    assert table.words == ["will", "won't", "n't"]
    np.testing.assert_allclose(table.vectors(1), MATRIX.mean(axis=0), atol=0.01)
