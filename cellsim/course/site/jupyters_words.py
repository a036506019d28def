"""What a pupil meets in Jupyter's own words, and its language packs lack."""

from cellsim.language import N_

WORDS = (
    N_("New"),
    N_("Open…"),
    N_("Rename…"),
    N_("Duplicate"),
    N_("Download"),
    N_("Upload"),
    N_("Cancel"),
    N_("Last Checkpoint: %1"),
    N_("Revert %1 to Checkpoint…"),
    N_("Close and Shut Down Notebook…"),
    N_("Run Selected Cell"),
    N_("Clear Browser Data"),
)
