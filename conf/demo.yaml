# Settings of recipes/demo. docs/recipes.md lists them all, with their defaults.

train_speech:
  per_prompt: 14
  sentences: 200  # general English, for the sounds and words that the course lacks
  numbers: 24
  seed: 1
  speakers:
    voices: [en_US-ljspeech-medium, en_US-john-medium]
    room: {noise: 1, snr: [15, 30], narrowband: 0.5}  # the GMMs get no augmentation, so they hear noise only here

dev_speech:
  per_prompt: 3
  seed: 2
  speakers:
    voices: [en_US-ljspeech-medium, en_US-john-medium]
    room: &classroom {noise: 1, snr: [15, 25], narrowband: 0.5}

test_speech:
  seed: 3
  speakers:
    voices: [en_GB-cori-high]
    pitch: [1, 1.1]
    slowness: [1, 1.1]
    room: *classroom

gmm:
  mono: {every: 1}
  tri: &small {leaves: 400, gaussians: 2500}
  lda: *small
  sat: *small

tree:
  leaves: 200

training:
  shape: {width: 256}
  epochs: 15
  batch_frames: 600
