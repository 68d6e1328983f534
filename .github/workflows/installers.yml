# Builds each system's installers on that system, installs them there, and uses the program.
name: Installers

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Linux on which the program is to run.
          - { system: linux, runner: ubuntu-22.04 }
          - { system: windows, runner: windows-2022 }
          - { system: macos, runner: macos-14 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      # The last 3.11 that is built for all three.
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11.9"
      - run: python -m pip install uv

      - name: Install the libraries that Qt links to
        if: matrix.system == 'linux'
        run: ./run --version
      - name: Install wixl
        if: matrix.system == 'windows'
        id: msys
        uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          install: mingw-w64-ucrt-x86_64-msitools

      - name: Build
        env:
          FOREWORD_SIGN: ${{ secrets[format('SIGN_{0}', matrix.system)] }}
          MSYS2_FOLDER: ${{ steps.msys.outputs.msys2-location }}
          SYSTEM: ${{ matrix.system }}
        run: |
          # Last on the PATH, so that PyInstaller takes none of MSYS2's libraries for Python's.
          [ -z "$MSYS2_FOLDER" ] || PATH=$PATH:$(cygpath "$MSYS2_FOLDER")/ucrt64/bin
          python packaging/installers/build.py "$SYSTEM" --model t5-small
      - uses: actions/upload-artifact@v4
        with:
          name: foreword-${{ matrix.system }}
          path: dist/foreword-*
          compression-level: 0
          if-no-files-found: error

      - name: Install the .deb, use it and remove it
        if: matrix.system == 'linux'
        run: |
          sudo apt-get install --yes ./dist/foreword-*-t5-small-*.deb
          python packaging/installers/smoke.py /usr/bin/foreword
          sudo apt-get purge --yes foreword
      - name: Install the MSI, use it and remove it
        if: matrix.system == 'windows'
        shell: pwsh
        run: |
          function Invoke-Installer($action) {
            $msi = (Get-Item dist/foreword-*-t5-small-*.msi).FullName
            $code = (Start-Process msiexec "$action `"$msi`" /qn" -Wait -PassThru).ExitCode
            if ($code) { throw "msiexec $action ended with $code" }
          }
          Invoke-Installer /i
          icacls $env:ProgramData\Foreword
          python packaging/installers/smoke.py $env:ProgramFiles\Foreword\foreword.com
          if ($LASTEXITCODE) { exit 1 }
          Invoke-Installer /x
      - name: Use the program on the disk image
        if: matrix.system == 'macos'
        run: |
          hdiutil attach -mountpoint /Volumes/Foreword dist/foreword-*-t5-small-*.dmg
          python packaging/installers/smoke.py /Volumes/Foreword/Foreword.app/Contents/MacOS/foreword
