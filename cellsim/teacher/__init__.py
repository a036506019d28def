"""What a teacher runs: handing lessons out, marking them, and the site. No lesson imports it."""
