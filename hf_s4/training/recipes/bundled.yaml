# The bundled checkpoint. Its data and its substitutes come from `hf-s4 teach`.
variant: S4+gv  # the linked objective already tells the model when to copy
learnt_words: 800
output_words: 200
output_choice: added
min_count: 20
validation_size: 1024

hidden_size: 128
encoder_size: 256
encoder_layers: 2
decoder_layers: 1
dropout: 0.05
max_source_words: 80
bidirectional: true
word_features: true
state_feeding: true
position_bias: true
output_tanh: true
copy_objective: linked
attention_guide: 1.0
learn_tags: true
tag_weight: 0.1
controls: [split, trim]
levels:
  light: [{split: 1, trim: 1}, {split: 0, trim: 0}]
  medium: [{split: 1, trim: 2}, {split: 0, trim: 2}, {split: 1, trim: 1}, {split: 0, trim: 0}]
  strong: [{split: 1.5, trim: 2.6}, {split: 1, trim: 2}, {split: 0, trim: 2}, {split: 1, trim: 1}, {split: 0, trim: 0}]
min_confidence: 0.25
aside_bias: 2.5

per_device_train_batch_size: 32
train_sampling_strategy: group_by_length
learning_rate: 0.003
adam_beta2: 0.98
weight_decay: 0.02
warmup_steps: 100
max_steps: 9000
eval_steps: 1000
patience: 5
