"""The full-screen game: screens draw pictures of the state, and act through the controller."""
