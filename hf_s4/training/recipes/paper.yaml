# The published settings. The network's are S4Config's defaults: 2 x 512 GRUs, dropout 0.7, 50 words.
variant: S4+gv+bce
learnt_words: 5000
output_words: 10000
min_count: 7
validation_size: 1024

per_device_train_batch_size: 256
learning_rate: 0.001
adam_beta1: 0.9
adam_beta2: 0.999
weight_decay: 0
lr_scheduler_type: constant
max_grad_norm: 0  # the paper does not clip

# The paper gives no schedule. Each phase stops after five validations without a better loss.
num_train_epochs: 100
eval_steps: 400
patience: 5
