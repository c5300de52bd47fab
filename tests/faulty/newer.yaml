format: 2  # error newer-format: Upgrade
ruleset: newer
portents: {}
