"""`animate`: a lab made of a pupil's plain functions and sliders."""
