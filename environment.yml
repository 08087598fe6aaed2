# Python comes from conda-forge and every library from the lock, because
# conda-forge's scikit-learn can lag behind the one the lessons need.
name: imbalance-lab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - pip:
      - -r requirements.lock
      - -e .
