"""What every part needs: checks on arguments, writing files, Ctrl-C, and the optional compiler."""
