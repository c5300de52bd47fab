format: 1
ruleset: tab
settings:
	level: 1  # error bad-indentation: tab
