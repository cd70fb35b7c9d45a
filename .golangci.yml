version: "2"
linters:
  enable: [bodyclose, depguard, errorlint, gocritic, nilerr, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    depguard:
      rules:
        below-the-hub:
          files: ["${config-path}/agent/**", "${config-path}/search/**", "${config-path}/scheduler/**", "${config-path}/config/**", "${config-path}/internal/**"]
          deny:
            - { pkg: errand/hub, desc: "imports run from cmd to hub to agent; declare an interface instead" }
            - { pkg: github.com/labstack/echo, desc: only the hub knows of HTTP routes }
            - { pkg: github.com/danielgtaylor/huma, desc: only the hub knows of HTTP routes }
            - { pkg: github.com/coder/websocket, desc: only the hub knows of sockets }
        below-the-scheduler:
          files: ["${config-path}/agent/**", "${config-path}/search/**", "${config-path}/internal/**"]
          deny:
            - { pkg: errand/scheduler, desc: the scheduler stands on the agent }
        below-the-agent:
          files: ["${config-path}/search/**", "${config-path}/internal/**"]
          deny:
            - { pkg: errand/agent, desc: "the agent stands on search; put what both need in internal" }
        below-search:
          files: ["${config-path}/internal/**"]
          deny:
            - { pkg: errand/search, desc: internal lies below everything }
        sql-in-the-store:
          files: ["$all", "!**/hub/store/**"]
          deny:
            - { pkg: gorm.io, desc: hub/store holds the only SQL }
            - { pkg: database/sql, desc: hub/store holds the only SQL }
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
    rules:
      - { path: _test\.go, text: "dot-imports|ST1001" } # of agenttest, so that a test reads as its scene
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [errand]
