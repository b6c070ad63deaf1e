appId: app.toolroom.desktop
productName: Toolroom
copyright: The Toolroom contributors, under GPL-3.0-or-later
artifactName: toolroom-${version}-${os}-${arch}.${ext}
directories:
  output: release
  buildResources: build
publish: null
npmRebuild: false
electronLanguages: [en, en-US, ru, uk]

files:
  - dist/**
  - build/icon.png
  - demo/**
  - docs/modules.md
  - electron/**/*.{php,md}
  - LICENSE
  - "!**/*.ts"

# Workers, WebAssembly and the CLI that agents start read real files, so only the entry points stay in the archive.
asarUnpack:
  - package.json
  - dist/**
  - "!dist/{chunks/desktop.cjs,preload.cjs}"
  - build/**
  - demo/**
  - docs/modules.md
  - electron/**
  - node_modules/**

electronFuses:
  # MCP clients start the app's binary as Node, so that no Node need be installed.
  runAsNode: true
  enableCookieEncryption: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  loadBrowserProcessSpecificV8Snapshot: false
  grantFileProtocolExtraPrivileges: false
  # Setting fuses breaks the ad hoc signature, without which an unsigned build does not start on Apple silicon.
  resetAdHocDarwinSignature: true

win:
  target: nsis
  icon: build/icon.png
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true

mac:
  target:
    - target: dmg
      arch: [arm64, x64]
  icon: build/icon.png
  category: public.app-category.developer-tools

# No AppImage: it is mounted at a new path on every start, which an agent's configuration could not name.
linux:
  target: [deb, tar.gz]
  icon: build/icon.png
  executableName: toolroom-desktop
  syncDesktopName: true
  category: Development
  maintainer: The Toolroom contributors
  synopsis: Edit, grant, try and serve a store's AI tools
