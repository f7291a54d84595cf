"""The network: front ends, augmentation and training."""
