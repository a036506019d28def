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
    N_("Clear Browser Data"),
    N_("Do you want to restart the kernel of %1? All variables will be lost."),
    N_("Do not ask me again."),
    N_("Rename"),
    N_("Clear Outputs of All Cells"),
    N_("Restart Kernel and Run All Cells…"),
    N_("Restart Kernel and Clear Outputs of All Cells…"),
    N_("Files"),
    N_("Select items to perform actions on them."),
)
# Jupyter looks these up with a plural, for when several cells are selected.
COUNTED = (
    N_("Run Selected Cell"),
    N_("Cut Cell"),
    N_("Copy Cell"),
    N_("Paste Cell Below"),
    N_("Delete Cell"),
)
