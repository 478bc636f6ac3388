"""The controls that steps and tabs are made of: binding, merging and drawing."""
