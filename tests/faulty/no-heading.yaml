settings: {level: 1}  # error missing-key: `ruleset: its-id`
