"""The coaching study of Riley, Veloso and Kaminka, with a coach that rehearses."""
