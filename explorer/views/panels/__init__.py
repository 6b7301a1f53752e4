"""The panels under the boards, as HTML. Every name that a user typed is escaped on its way in."""
