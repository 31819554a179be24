# Try it without publishing: goreleaser release --snapshot --clean
version: 2
project_name: corebook

before:
  hooks:
    # Gathers the licences of the libraries and fonts in the binary.
    - go mod vendor -o .modules
    # "corebook site" needs these beside the program: the kernel for browsers, and the loader of the Go that built it.
    - env GOOS=js GOARCH=wasm go build -trimpath -buildvcs=true "-ldflags=-s -w" -o .web/corebook.wasm ./cmd/web
    - sh -c 'install -m 644 "$(go env GOROOT)/lib/wasm/wasm_exec.js" .web/'

builds:
  - &corebook
    id: corebook
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    # -buildvcs stamps the tag, which "corebook version" reads.
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - <<: *corebook
    id: pmars
    main: ./cmd/pmars
    binary: pmars

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - corebook.d.ts
      - docs/*
      - src: .web/*
        dst: web
        strip_parent: true
      - src: .modules/**/{LICENSE,NOTICE,COPYING}*
        dst: licences

checksum:
  name_template: checksums.txt

changelog:
  disable: true
