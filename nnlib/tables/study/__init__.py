"""From a table to a judged model, with no widgets: plan → study → verdict → script."""
