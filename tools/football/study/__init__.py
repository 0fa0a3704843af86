"""The experiment of Molineaux, Aha and Sukthankar (2009): does recognising the defence help a learner?"""
