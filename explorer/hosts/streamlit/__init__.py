"""The Streamlit page: the sidebar, its dialogs, and the stage's place. Nothing else imports Streamlit."""
