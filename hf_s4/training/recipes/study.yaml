# The paper's network, reduced so that all of `hf-s4 reproduce` takes about two hours on one core.
# The attention guide is the only extension: without it, copying is not learnt in that time.
variant: S4+gv+bce
learnt_words: 1000
output_words: 2000
min_count: 7

hidden_size: 128
dropout: 0.2
attention_guide: 1.0

per_device_train_batch_size: 32
train_sampling_strategy: group_by_length
learning_rate: 0.004
weight_decay: 0
warmup_steps: 20
max_steps: 1600
bce_share: 0.5

# Every variant takes the same steps, so none stops early.
eval_strategy: "no"
save_steps: 400
save_total_limit: 1
