# rattler-build build -r tools/conda --output-dir /tmp/asc-packages
context:
  version: "0.3.0"
  llvm: "22.1.*"

recipe:
  name: asc-clang
  version: ${{ version }}

source:
  path: ../..

build:
  number: 0

about:
  summary: Checks Ascend C programs and runs them on a CPU
  license: Apache-2.0 WITH LLVM-exception
  license_file: LICENSE

outputs:
  - package:
      name: asc-clang-tools
    build:
      script: |
        CC=$PREFIX/bin/clang CXX=$PREFIX/bin/clang++ cmake -B build -G Ninja \
          -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG" \
          -DCMAKE_INSTALL_PREFIX="$PREFIX" -DCMAKE_PREFIX_PATH="$PREFIX" \
          -DASC_INCLUDE_TESTS=OFF
        cmake --build build --parallel "$CPU_COUNT"
        cmake --install build >/dev/null
    requirements:
      build:
        - cmake >=3.25
        - ninja
      # The compiler is here too, since asc-clang runs the Clang that has built it.
      host:
        - clangdev ${{ llvm }}
        - clangxx ${{ llvm }}
        - lld ${{ llvm }}
        - llvmdev ${{ llvm }}
        - nlohmann_json
        - python
        - sleef
        - sysroot_${{ target_platform }} 2.28.*
      run:
        - __glibc >=2.28
        - ${{ pin_compatible("clangxx", upper_bound="x.x.x") }}
        - ${{ pin_compatible("libclang-cpp22.1", upper_bound="x.x.x") }}
        - ${{ pin_compatible("libstdcxx") }}
        - ${{ pin_compatible("sleef") }}
        - compiler-rt ${{ llvm }}
        - lld ${{ llvm }}
        - llvm-tools ${{ llvm }}
        - hypothesis >=6.60
        - numpy >=1.21
        - python >=3.10
      ignore_run_exports:
        from_package:
          - python

  # The package to install. It lets any version of Python import asc_clang.
  - package:
      name: asc-clang
    build:
      noarch: python
      script: echo ../../asc/python >"$SP_DIR/asc_clang.pth"
    requirements:
      host:
        - python
      run:
        - ${{ pin_subpackage("asc-clang-tools", upper_bound="x.x.x") }}
        - python >=3.10
    tests:
      - script: |
          cp -r "$PREFIX/share/doc/asc-clang/docs/examples" .
          asc-clang --npu-arch=dav-2201 examples/vector_add.asc -o add
          ./add
          python examples/scale_op/first_run.py
          asc-op sweep examples/scale_op --like x=4x64,factor=0.5
          asc-clangd --check=examples/vector_add.asc --check-locations=false
