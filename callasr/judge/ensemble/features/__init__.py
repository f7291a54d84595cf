"""The paper's 54 features. To add a group, subclass `group.Group` in a new file and list it in `table.GROUPS`."""
