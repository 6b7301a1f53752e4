"""The Streamlit page: its sidebar, the HTTP routes and their thread. Nothing else imports Streamlit."""
