package kindling;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.time.Instant;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses PRODUCT = new ClassFileImporter().importPath("target/classes");

  @Test
  void packagesFormNoCycle() {
    slices().matching("kindling.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void onlyTheWiringKnowsTheStores() {
    noClasses()
        .that()
        .resideOutsideOfPackages("kindling.app", "kindling.store..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "kindling.store..",
            "io.vertx.sqlclient..",
            "io.vertx.pgclient..",
            "io.vertx.redis..",
            "io.vertx.cassandra..",
            "io.vertx.kafka..")
        .check(PRODUCT);
  }

  @Test
  void onlyTheWiringKnowsTheEdgeAndTheDemo() {
    noClasses()
        .that()
        .resideOutsideOfPackages("kindling.app", "kindling.edge", "kindling.demo..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("kindling.edge", "kindling.demo..")
        .check(PRODUCT);
  }

  @Test
  void storesKnowNothingOfTheApi() {
    noClasses()
        .that()
        .resideInAPackage("kindling.store..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("kindling.api")
        .check(PRODUCT);
  }

  @Test
  void theRulesTakeTheirTimeFromTheClock() {
    noClasses()
        .that()
        .resideOutsideOfPackage("kindling.store..")
        .should()
        .callMethod(Instant.class, "now")
        .orShould()
        .callMethod(LocalDate.class, "now")
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .check(PRODUCT);
  }
}
