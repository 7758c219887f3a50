"""From files to advice: the steps that every front end shares."""
