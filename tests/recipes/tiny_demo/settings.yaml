train_speech: {per_prompt: 20, seed: 1, speakers: {pauses: 0, accented: 0}}
dev_speech: {per_prompt: 2, seed: 2}
test_speech: {seed: 3, speakers: {voices: [en_GB-cori-high], pitch: [1, 1], pauses: 0, accented: 0}}
gmm:
  mono: {every: 1, gaussians: 150, iterations: 10}
  tri: &small {leaves: 60, gaussians: 200, iterations: 4, realign_every: 3}
  lda: *small
  sat: *small
tree: {leaves: 100}
language: &language {general_words: 0}
gmm_language: *language
training: {shape: {width: 64}, epochs: 12, batch_frames: 150}
