package dev.lanyard.architecture;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

/** Lives in this module because it is the one that sees all the others. */
class LayersTest {
    static {
        // Otherwise it prints a line for every class.
        ((Logger) LoggerFactory.getLogger("com.tngtech.archunit")).setLevel(Level.WARN);
    }

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("dev.lanyard");

    @ParameterizedTest
    @CsvSource({"gateway,game,supervisor", "game,gateway,supervisor", "supervisor,gateway,game"})
    void theProcessesDoNotImportOneAnother(String process, String other, String third) {
        noClasses()
                .that()
                .resideInAPackage(of(process))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(of(other), of(third))
                .check(PRODUCT);
    }

    @Test
    void theGameApiShowsNothingButTheJdk() {
        classes()
                .that()
                .resideInAPackage(of("api"))
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(of("api"), "java..", "org.jspecify..")
                .check(PRODUCT);
    }

    @Test
    void viewModelsKnowNoScene() {
        noClasses()
                .that()
                .haveNameMatching(".*ViewModel(\\$.*)?")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("javafx.scene..")
                .check(PRODUCT);
    }

    @Test
    void onlyThePanelImportsJavaFx() {
        noClasses()
                .that()
                .resideOutsideOfPackage(of("panel"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("javafx..")
                .check(PRODUCT);
    }

    /** Each pattern cuts the product into slices at one depth; the last makes every package a slice. */
    @ParameterizedTest
    @ValueSource(strings = {"(*)..", "(*).(*)..", "(**)"})
    void packagesFormNoCycles(String slice) {
        slices().matching("dev.lanyard." + slice).should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void theEngineStandsOnNoOtherPartOfTheServer() {
        noClasses()
                .that()
                .resideInAPackage(of("engine"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(of("link"), of("storage"), of("gateway"), of("game"), of("supervisor"), of("tools"))
                .check(PRODUCT);
    }

    @Test
    void theEngineHasNoThreadsOrSockets() {
        noClasses()
                .that()
                .resideInAPackage(of("engine"))
                // It borrows a larger stack for deeply nested state, and waits for the result.
                .and()
                .doNotHaveSimpleName("StatePath")
                .should()
                .callConstructorWhere(target(owner(assignableTo(Thread.class))))
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching("io.netty.(channel|bootstrap).*|java.net.*Socket.*|java.nio.channels.*Socket.*"
                        + "|java.util.concurrent.*(Executor|Future|Pool).*|java.util.Timer")
                .check(PRODUCT);
    }

    private static String of(String name) {
        return "dev.lanyard." + name + "..";
    }
}
