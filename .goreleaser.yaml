# Try it without publishing: goreleaser release --snapshot --clean
version: 2
project_name: corebook

before:
  hooks:
    # Gathers the licences of the libraries and fonts in the binary.
    - go mod vendor -o .modules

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
      - src: .modules/**/{LICENSE,NOTICE,COPYING}*
        dst: licences

checksum:
  name_template: checksums.txt

changelog:
  disable: true
