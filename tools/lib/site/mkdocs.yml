# The manual. hooks.py supplies the pages, under their paths in the repository.
site_name: pluck
docs_dir: assets
site_dir: ../../../build/site
use_directory_urls: false
hooks: [hooks.py]
plugins:
  - search:
      # A name such as max_pool_out stays one word.
      separator: '[\s\-,:;!=\[\]()<>"`/]+|\.(?!\d)'
  - offline
extra_css: [manual.css]
extra:
  generator: false
  polyfills: [iframe-worker.js]

theme:
  name: material
  font: false # It would come from another host.
  features: [navigation.sections, navigation.footer, content.code.copy]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
    - media: "(prefers-color-scheme: dark)"
      scheme: slate

markdown_extensions:
  - pymdownx.superfences
  - pymdownx.highlight
  - toc:
      permalink: true
      # The anchors that GitHub and GitLab make.
      slugify: !!python/object/apply:pymdownx.slugs.slugify { kwds: { case: lower } }

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Home: README.md
  - Getting started:
      - Tutorial: docs/tutorial.md
      - Building: docs/building.md
      - Packages: docs/packages.md
      - Firmware: docs/firmware.md
  - Kernels:
      - Dtypes and SIMD paths: docs/support.md
      - Indexing and sorting: docs/kernels.md
      - Arithmetic: docs/arithmetic.md
      - Camera frames: docs/camera.md
      - Decoders: docs/heads.md
      - Which call for my model?: docs/models.md
      - Operator mapping: docs/op-mapping.md
  - API reference:
      - C++: reference/group__cpp.html
      - C: reference/group__c.html
  - Runtimes:
      - TensorFlow Lite Micro: docs/tflm.md
      - ExecuTorch: docs/executorch.md
  - Evidence:
      - Performance: docs/performance.md
      - Safety: docs/safety.md
      - Security: SECURITY.md
  - Project:
      - Changelog: CHANGELOG.md
      - Design: docs/design.md
      - Porting: docs/porting.md
      - Testing: docs/testing.md
      - Contributing: CONTRIBUTING.md
