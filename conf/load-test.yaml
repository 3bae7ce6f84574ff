# Raises every rate limit and cap out of reach. The limiters still run.
limits:
  likesPerDay: 1000000000
  requests: {rate: 1000000/s, burst: 1000000}
  swipes: {rate: 1000000/s, burst: 1000000}
  decks: {rate: 1000000/s, burst: 1000000}
  messages: {rate: 1000000/s, burst: 1000000}
  uploads: {rate: 1000000/s, burst: 1000000}
  codesPerAddress: {rate: 1000000/s, burst: 1000000}
  codesPerClient: {rate: 1000000/s, burst: 1000000}
  guessesPerClient: {rate: 1000000/s, burst: 1000000}
