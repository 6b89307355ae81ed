description: Without `extends`, this builds on base.
win: {captures: 3}
