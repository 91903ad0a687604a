package dev.lanyard.architecture;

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

    @Test
    void packagesFormNoCycles() {
        slices().matching("dev.lanyard.(*)..").should().beFreeOfCycles().check(PRODUCT);
    }

    private static String of(String name) {
        return "dev.lanyard." + name + "..";
    }
}
