"""What each bundled word is: its dictionary form, class and inflection, by the sources we have."""
