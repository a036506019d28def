"""What a pupil meets in Jupyter's own words, and its language packs lack."""

from cellsim.language import N_

WORDS = (
    N_("Cancel"),
    N_("Do you want to restart the kernel of %1? All variables will be lost."),
    N_("Do not ask me again."),
    N_("Restart Kernel and Run All Cells…"),
)
# Jupyter looks these up with a plural, for when several cells are selected.
COUNTED = (N_("Run Selected Cell"), N_("Delete Cell"))
