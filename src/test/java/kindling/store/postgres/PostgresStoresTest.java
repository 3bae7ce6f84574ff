package kindling.store.postgres;

import kindling.chat.MessageStore;
import kindling.chat.MessageStoreContract;
import kindling.match.PairStore;
import kindling.match.PairStoreContract;
import kindling.safety.BlockStore;
import kindling.safety.BlockStoreContract;
import kindling.swipe.SwipeStore;
import kindling.swipe.SwipeStoreContract;
import kindling.testing.TestPostgres;

/** The contract suites on PostgreSQL. Each call gets a new store, so that batchers race too. */
class PostgresStoresTest
    implements SwipeStoreContract, PairStoreContract, MessageStoreContract, BlockStoreContract {
  private static final Database DATABASE = TestPostgres.newDatabase();

  @Override
  public SwipeStore swipes() {
    return new PgSwipeStore(DATABASE);
  }

  @Override
  public PairStore pairs() {
    return new PgPairStore(DATABASE);
  }

  @Override
  public MessageStore messages() {
    return new PgMessageStore(DATABASE);
  }

  @Override
  public BlockStore blocks() {
    return new PgBlockStore(DATABASE);
  }
}
