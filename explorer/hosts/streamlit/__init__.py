"""The Streamlit page: its sidebar, the HTTP endpoints and their thread. Nothing else imports Streamlit."""
