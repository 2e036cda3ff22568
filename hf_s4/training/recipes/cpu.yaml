# A small extended model for anyone's pairs, sized for half an hour on two cores.
variant: S4+gv+bce
repair_text: true
learnt_words: 1000
output_words: 1000
output_choice: added
min_count: 3
validation_size: 512

hidden_size: 128
encoder_size: 192
encoder_layers: 1
decoder_layers: 1
dropout: 0.1
max_source_words: 60
bidirectional: true
word_features: true
state_feeding: true
position_bias: true
output_tanh: true
copy_objective: marginal
attention_guide: 0.5
controls: [length, similarity, rarity, split]
levels:
  light:
    - {length: 0.8, similarity: 0.8, rarity: 0.9, split: 0}
  medium:
    - {length: 0.6, similarity: 0.75, rarity: 0.85, split: 0}
    - {length: 0.8, similarity: 0.8, rarity: 0.9, split: 0}
  strong:
    - {length: 0.5, similarity: 0.6, rarity: 0.8, split: 0}
    - {length: 0.6, similarity: 0.75, rarity: 0.85, split: 0}
    - {length: 0.8, similarity: 0.8, rarity: 0.9, split: 0}
no_repeat_ngram_size: 3

per_device_train_batch_size: 32
train_sampling_strategy: group_by_length
learning_rate: 0.003
warmup_steps: 50
max_steps: 3000
eval_steps: 500
patience: 3
bce_share: 0.1
bce_learning_rate: 0.0003
