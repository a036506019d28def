# What Binder builds. `micromamba create -f environment.yml` makes the same environment elsewhere.
name: cellsim
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - anywidget>=0.9.18
  - babel>=2.16
  - beautifulsoup4>=4.13
  - ipykernel>=7.4
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyterlab>=4.4
  - matplotlib-base>=3.10
  - mistune>=3
  - nbclient>=0.10
  - nbconvert-core>=7.16.5
  - nbformat>=5.10
  - numba>=0.61
  - numpy>=2.0
  - pillow>=11.2
  - filelock>=3.12
  - psutil>=5.9
  - pygments>=2.17
  - scipy>=1.14
  - tornado>=6.4
  - tqdm>=4.66
  - pip
  - pip:
      - jupyterlab-language-pack-fr-fr
      - jupyterlab-language-pack-pt-br
      - python-sat>=1.8.dev14
      - -e .
