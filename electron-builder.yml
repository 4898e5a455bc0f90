appId: org.clicktrain.app
productName: Clicktrain
directories:
  buildResources: resources
  output: release
files:
  - dist/**
  - '!node_modules/better-sqlite3/{deps,src}/**'
# Worker threads and native code cannot be loaded from the archive.
asarUnpack:
  - dist/main/**
  - node_modules/@resvg/resvg-wasm/**
  - node_modules/better-sqlite3/**
  - node_modules/piscina/**
# better-sqlite3 ships Node-API binaries for every platform.
npmRebuild: false
icon: resources/icon.svg
linux:
  target: AppImage
  category: Science
mac:
  target: dmg
  category: public.app-category.education
win:
  target: nsis
