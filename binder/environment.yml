# The twin of ../environment.yml, which Binder ignores once binder/ exists.
# Paths here start from this folder, so a symlink would not do.
name: imbalance-lab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - pip:
      - -r ../requirements.lock
      - -e ..
