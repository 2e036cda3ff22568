from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """The folder of public corpora beside the checkout. Tests that ask for it skip without it."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public corpora are not beside the checkout")
    return folder


@pytest.fixture
def cli(capsys):
    """Run `hf-s4` in this process; gives (exit status, standard output, standard error)."""
    from hf_s4.cli.main import main

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return (stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def tiny():
    """Makes an untrained model and its tokenizer. "the" to "," are output words; "otter" and "fish" are frozen."""
    import torch

    from hf_s4.model.configuration_s4 import S4Config
    from hf_s4.model.modeling_s4 import S4Model
    from hf_s4.model.tokenization_s4 import S4Tokenizer

    def make(extended=False, substitutes=None, **fields):
        torch.manual_seed(0)
        words = ["the", "a", "is", "ate", ".", ",", "big", "otter", "fish"]
        tokenizer = S4Tokenizer(words=words, substitutes=substitutes)
        sizes = {"output_vocab_size": 11, "learnt_embeddings": 7, "frozen_embeddings": 2, "embedding_size": 5}
        if extended:
            switches = ("bidirectional", "word_features", "state_feeding", "position_bias", "output_tanh")
            more = {"copy_objective": "marginal", "controls": ["length"], "encoder_size": 6, "attention_guide": 1}
            fields = {**dict.fromkeys(switches, True), **more, **fields}
        model = S4Model(S4Config(vocab_size=len(tokenizer), hidden_size=7, **{"dropout": 0.0, **sizes, **fields}))
        model.table.codes.normal_()
        with torch.no_grad():
            model.decoder.output.weight *= 4
            model.decoder.output.bias[4] = 1.5  # so that it both copies and generates
        return model.eval(), tokenizer

    return make
