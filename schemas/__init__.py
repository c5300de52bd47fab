"""JSON Schemas for rule files and `campaign.yaml`."""
