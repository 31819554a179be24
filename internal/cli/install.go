package cli

import (
	"os"

	"github.com/corebook/corebook/install"
	"github.com/spf13/cobra"
)

func installCommand() *cobra.Command {
	return withDataDir(&cobra.Command{
		Use:   "install",
		Short: "Make the Corebook kernel known to Jupyter",
		Long: `Install the kernelspec, with a copy of this program, and the JupyterLab
extension that highlights Redcode. Run it again after an upgrade.`,
	}, installKernel)
}

func installKernel(cmd *cobra.Command, dataDir string) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	dir, err := install.Install(dataDir, program)
	if err == nil {
		cmd.Println("Installed the Corebook kernel in", dir)
	}
	return err
}

func uninstallCommand() *cobra.Command {
	return withDataDir(&cobra.Command{
		Use:   "uninstall",
		Short: "Remove the kernel and its JupyterLab extension",
	}, func(cmd *cobra.Command, dataDir string) error {
		switch found, err := install.Uninstall(dataDir); {
		case err != nil:
			return err
		case found:
			cmd.Println("Removed the Corebook kernel from", dataDir)
		default:
			cmd.Println("The Corebook kernel is not installed in", dataDir)
		}
		return nil
	})
}

// withDataDir makes a command act on the Jupyter data folder that --prefix chooses.
func withDataDir(cmd *cobra.Command, act func(cmd *cobra.Command, dataDir string) error) *cobra.Command {
	prefix := cmd.Flags().String("prefix", "", "act for all users of the Jupyter environment in `DIR`, such as /usr/local")
	cmd.Args = cobra.NoArgs
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		dataDir, err := install.DataDir(*prefix)
		if err != nil {
			return err
		}
		return act(cmd, dataDir)
	}
	return cmd
}
