<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/fermata">
    <file alias="bridge.js">src/window/bridge.js</file>
    <file alias="icon.svg">ui/icon.svg</file>
  </gresource>
</gresources>
