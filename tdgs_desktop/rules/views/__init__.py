"""What is shown: previews, the players' view, search and all wording. It changes nothing."""
