import random

import pytest
import torch
from transformers import Seq2SeqTrainingArguments

from hf_s4.model.tokens import UNK
from hf_s4.training.collator import S4Collator
from hf_s4.training.settings import RunOptions
from hf_s4.training.trainer import S4Trainer
from hf_s4.training.vocabulary import new_model

ROWS = [
    {"complex": "The big otter ate a fish, Zyr.", "simple": "Zyr ate."},
    {"complex": "A fish.", "simple": "The fish is a big, big fish."},
    {"complex": "Oba ate the otter.", "simple": "Oba ate."},
    {"complex": "The otter is big.", "simple": "The otter is a big otter, Quux."},
]


def trainer_for(model, tokenizer, folder, rows=ROWS, copy_loss=True, **options):
    quiet = {"use_cpu": True, "report_to": "none", "disable_tqdm": True, "save_strategy": "no"}
    arguments = Seq2SeqTrainingArguments(str(folder), **quiet, **options)
    return S4Trainer(model, arguments, train_dataset=rows, processing_class=tokenizer, copy_loss=copy_loss)


@pytest.mark.parametrize("copy_loss", [False, True])
def test_the_copy_loss_is_added_per_word(tiny, tmp_path, copy_loss):
    model, tokenizer = tiny()
    batch = S4Collator(tokenizer, model.config)(ROWS)
    terms = model(**batch).terms
    expected = (terms["cross_entropy"] + copy_loss * terms["copy_bce"]) / terms["words"]
    loss = trainer_for(model, tokenizer, tmp_path, copy_loss=copy_loss).compute_loss(model, batch)
    torch.testing.assert_close(loss, expected)


def test_accumulation_gives_the_update_of_one_large_batch(tiny, tmp_path):
    results = []
    for size in (4, 1):
        model, tokenizer = tiny()
        options = {"per_device_train_batch_size": size, "gradient_accumulation_steps": 4 // size, "max_grad_norm": 0}
        trainer_for(model, tokenizer, tmp_path, max_steps=1, optim="sgd", learning_rate=0.5, **options).train()
        results.append(model.state_dict())
    torch.testing.assert_close(*results)
    assert not torch.allclose(results[0]["decoder.output.bias"], tiny()[0].decoder.output.bias)


def test_mixed_precision_trains_and_logs_both_terms(tiny, tmp_path):
    from accelerate.state import AcceleratorState

    trainer = trainer_for(*tiny(extended=True), tmp_path, max_steps=2, logging_steps=1, bf16=True)
    try:
        trainer.train()
    finally:
        AcceleratorState._reset_state(reset_partial_state=True)
    entry = trainer.state.log_history[1]
    assert entry["loss"] == pytest.approx(entry["cross_entropy"] + entry["copy_bce"] + entry["guide"], rel=1e-3)
    assert 0 <= entry["cpy_share"] <= 1


def test_a_tiny_model_learns_to_copy_words_it_never_saw(tmp_path):
    chance = random.Random(0)

    def row():
        first, second = ("".join(chance.choices("bcdfghjklm", k=6)).title() for _ in range(2))
        verb = chance.choice(["met", "thanked", "saw"])
        return {"complex": f"{first} kindly {verb} {second}.", "simple": f"{first} {verb} {second}."}

    torch.manual_seed(0)
    fields = {"hidden_size": 32, "embedding_size": 16, "encoder_layers": 1, "decoder_layers": 1, "dropout": 0.0}
    model, tokenizer = new_model([row() for _ in range(40)], RunOptions(), {**fields, "attention_guide": 1})
    options = {"max_steps": 120, "learning_rate": 0.01, "per_device_train_batch_size": 8}
    trainer_for(model, tokenizer, tmp_path, [row() for _ in range(200)], **options).train()

    inputs = tokenizer("Zyrquell kindly thanked McObafemwa.", return_tensors="pt")
    assert (inputs.input_ids == UNK).sum() == 2
    output = model.eval().generate(**inputs)
    assert tokenizer.decode(output[0], skip_special_tokens=True) == "Zyrquell thanked McObafemwa."
